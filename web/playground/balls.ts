// Draws the balls, each as one lit point.

import type { Camera } from "./camera.js";
import { BALL_SIZE } from "./messages.js";

const HUES = [
  [0.36, 0.3, 0.98],
  [0.1, 0.62, 1.0],
  [0.12, 0.9, 0.72],
  [1.0, 0.84, 0.26],
  [1.0, 0.45, 0.25],
  [1.0, 0.25, 0.55],
];

const VERTEX = `#version 300 es
layout(location = 0) in vec4 ball;
layout(location = 1) in vec2 look;
uniform mat3 basis;
uniform vec3 hues[${HUES.length}];
uniform vec2 clip;
uniform float distance, pixels;
out vec3 colour;
out float size;
void main() {
  vec3 seen = ball.xyz * basis;
  float depth = seen.z / distance, place = min(look.x, 0.999) * ${HUES.length - 1}.0;
  gl_Position = vec4(seen.xy * clip / (1.0 - depth), -depth, 1.0);
  size = 2.0 * ball.w * pixels / (1.0 - depth);
  gl_PointSize = size + 1.0;
  colour = mix(hues[int(place)], hues[int(place) + 1], fract(place));
  colour = mix(colour, vec3(1.0), 0.7 * look.y * look.y) * (1.0 + 1.8 * depth);
}`;

const FRAGMENT = `#version 300 es
precision mediump float;
in vec3 colour;
in float size;
uniform bool solid;
out vec4 pixel;
void main() {
  vec2 place = (2.0 * gl_PointCoord - 1.0) * (size + 1.0) / size;
  float cover = clamp((1.0 - length(place)) * size / 2.0 + 0.5, 0.0, 1.0);
  if (cover < (solid ? 0.4 : 0.02)) discard;
  vec3 normal = vec3(place, sqrt(max(1.0 - dot(place, place), 0.0)));
  float light = max(dot(normal, vec3(-0.38, -0.5, 0.78)), 0.0), detail = smoothstep(2.0, 7.0, size);
  vec3 lit = colour * (0.38 + 0.72 * light) + 0.5 * pow(min(light, 1.0), 30.0);
  pixel = vec4(min(mix(colour, lit, detail), 1.0), 1.0) * (solid ? 1.0 : cover);
}`;

export type DrawBalls = (balls: Float32Array, camera: Camera, isSolid: boolean) => void;

export function ballPainter(canvas: HTMLCanvasElement): DrawBalls {
  const gl = canvas.getContext("webgl2", { antialias: false });
  if (!gl) return flatPainter(canvas);
  let program = prepare(gl);
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    program = prepare(gl);
  });
  return (balls, { basis, distance, scale, size }, isSolid) => {
    const uniform = (name: string): WebGLUniformLocation | null => gl.getUniformLocation(program, name);
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl[isSolid ? "enable" : "disable"](gl.DEPTH_TEST);
    gl.uniformMatrix3fv(uniform("basis"), false, basis.flat());
    gl.uniform3fv(uniform("hues"), HUES.flat());
    gl.uniform2f(uniform("clip"), (2 * scale) / size[0], (2 * scale) / size[1]);
    gl.uniform1f(uniform("distance"), distance);
    gl.uniform1f(uniform("pixels"), (scale * canvas.width) / size[0]);
    gl.uniform1i(uniform("solid"), Number(isSolid));
    gl.bufferData(gl.ARRAY_BUFFER, balls, gl.STREAM_DRAW);
    gl.drawArrays(gl.POINTS, 0, balls.length / BALL_SIZE);
  };
}

function prepare(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  for (const [location, floats, offset] of [
    [0, 4, 0],
    [1, 2, 4],
  ]) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, floats, gl.FLOAT, false, 4 * BALL_SIZE, 4 * offset);
  }
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  return program;
}

/** For a browser that has turned WebGL off. */
function flatPainter(canvas: HTMLCanvasElement): DrawBalls {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  return (balls, camera) => {
    context.reset();
    context.scale(canvas.width / camera.size[0], canvas.height / camera.size[1]);
    for (const [index, hue] of HUES.entries()) {
      context.fillStyle = `rgb(${hue.map((part) => 255 * part)})`;
      for (let at = 0; at < balls.length; at += BALL_SIZE) {
        if (Math.round(balls[at + 4] * (HUES.length - 1)) !== index) continue;
        const [x, y, scale] = camera.project([balls[at], balls[at + 1], balls[at + 2]]);
        context.beginPath();
        context.arc(x, y, balls[at + 3] * scale, 0, 2 * Math.PI);
        context.fill();
      }
    }
  };
}
