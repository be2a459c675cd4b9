//! Worlds of spheres from scene files, meshes and body files, and back out.

use std::f32::consts::PI;

use crate::{Sandbox, bodies};

/// A ball above the middle of the mesh in `FILE`.
const DROP: &str = "[[mesh]]\nfile = 'FILE'\n[[body]]\nposition = [1, 3, 1]\nradius = 0.25\n";
const SQUARE: &str = "v 0 1 0\nv 2 1 0\nv 2 1 2\nv 0 1 2\n";
const TRIANGLES: [[[f32; 3]; 3]; 2] = [
    [[0.0, 1.0, 0.0], [2.0, 1.0, 0.0], [2.0, 1.0, 2.0]],
    [[0.0, 1.0, 0.0], [2.0, 1.0, 2.0], [0.0, 1.0, 2.0]],
];

fn with_mesh(name: &str, content: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with(&format!("deep/{name}"), content);
    sandbox.write("deep/a.toml", DROP.replace("FILE", name));
    sandbox
}

#[track_caller]
fn final_height(sandbox: &Sandbox) -> f32 {
    sandbox.succeeds("run deep/a.toml --steps 120 --out end.csv");
    sandbox.table("end.csv", "y")[0][0]
}

fn text_stl() -> String {
    let facet = |corners: [[f32; 3]; 3]| {
        let corners = corners.map(|[x, y, z]| format!("  vertex {x:e} {y:e} {z:e}\n"));
        let corners = corners.concat();
        format!("facet normal 0 0 0\n outer loop\n{corners} endloop\nendfacet\n")
    };
    let facets = TRIANGLES.map(facet).concat();
    format!("solid square\n{facets}endsolid square\n")
}

fn binary_stl(title: &str) -> Vec<u8> {
    let mut bytes = format!("{title:80}").into_bytes();
    bytes.extend(2_u32.to_le_bytes());
    for corners in TRIANGLES {
        bytes.extend([0; 12]);
        bytes.extend(corners.as_flattened().iter().flat_map(|x| x.to_le_bytes()));
        bytes.extend([0; 2]);
    }
    bytes
}

#[test]
fn a_square_holds_a_ball_in_every_form_of_mesh_file() {
    let exported = format!(
        "\u{feff}# by a modeller\nmtllib absent.mtl\no Plane\n{SQUARE}vt 0 0\nvn 0 1 0\n\
         usemtl None\ns off\nf 1/1/1 2/1/1 3/1/1 4/1/1\n"
    );
    for (name, content) in [
        ("a.obj", format!("{SQUARE}f 1 2 3\nf 1 3 4\n").into_bytes()),
        ("a.obj", format!("{SQUARE}f -4 -3 -2 -1").into_bytes()),
        ("a.obj", format!("{SQUARE}f 1 1 2\nf 4 3 2 1").into_bytes()),
        ("a.OBJ", exported.replace('\n', "\r\n").into_bytes()),
        ("a.stl", text_stl().into_bytes()),
        ("a.stl", text_stl().replace('\n', "\r\n").into_bytes()),
        ("a.stl", binary_stl("a title")),
        ("a.STL", binary_stl("solid, and yet binary")),
    ] {
        let height = final_height(&with_mesh(name, &content));
        let content = String::from_utf8_lossy(&content);
        assert!((height - 1.25).abs() < 0.01, "{height} on {content}");
    }
}

#[test]
fn a_ball_falls_through_the_notch_of_a_concave_face() {
    let corners = [[-3, -3], [5, -3], [5, 0], [0, 0], [0, 5], [-3, 5]];
    let vertices = corners.map(|[x, z]| format!("v {x} 1 {z}\n")).concat();
    let sandbox = with_mesh("a.obj", format!("{vertices}f 3 4 5 6 1 2\n"));
    assert!(final_height(&sandbox) < -10.0);
}

#[test]
fn a_mesh_is_scaled_and_then_moved() {
    let sandbox = with_mesh("a.stl", text_stl());
    let placed = "'a.stl'\nscale = 4\noffset = [-2, -3.5, -2]";
    sandbox.write("deep/a.toml", DROP.replace("'FILE'", placed));
    assert!((final_height(&sandbox) - 0.75).abs() < 0.01);
}

#[test]
fn a_damaged_mesh_is_refused_with_its_place_and_cause() {
    let obj = |end: &str| ("a.obj", format!("{SQUARE}{end}").into_bytes());
    let stl = |bytes: &[u8]| ("a.stl", bytes.to_vec());
    let (text, binary) = (text_stl(), binary_stl(""));
    let not_finite = [&binary[..146], &f32::NAN.to_le_bytes(), &binary[150..]].concat();
    for ((name, content), cause) in [
        (obj("f 1 2 5\n"), "line 5"),
        (obj("f 1 2 3\nf 0 1 2\n"), "line 6"),
        (obj("f 1 2 -9\n"), "line 5"),
        (obj("f 1 2\n"), "at least 3"),
        (obj("v 1 2\nf 1 2 3\n"), "line 5"),
        (obj("v 1 nan 2\nf 1 2 3\n"), "finite"),
        (obj(""), "no faces"),
        (stl(&text.as_bytes()[..text.len() / 2]), "damaged"),
        (stl(&binary[..160]), "damaged"),
        (stl(&binary[..134]), "cut off after 1 of its 2"),
        (stl(&not_finite), "triangle 2"),
        (("a.ply", b"ply".to_vec()), "OBJ or STL"),
    ] {
        with_mesh(name, content).refuses("run deep/a.toml", &[name, cause]);
    }
}

#[test]
fn a_scene_with_three_numbers_in_its_vectors_holds_spheres() {
    let scene = "[defaults]\ndensity = 3\n[[plane]]\nnormal = [0, 2, 0]\npoint = [9, -1, 9]\n\
                 [[body]]\nposition = [1, 2, 3]\nradius = 0.5\nspin = [0, 4, 0]\n";
    let sandbox = Sandbox::with("deep/a.toml", scene);
    assert_eq!(
        bodies(&sandbox, "deep/a.toml", "x,y,z,qw,spin_y,mass"),
        [[1.0, 2.0, 3.0, 1.0, 4.0, 0.5 * PI]]
    );
    assert!((final_height(&sandbox) + 0.5).abs() < 0.01);
}

#[test]
fn dimensions_do_not_mix() {
    let ball = "[[body]]\nposition = [0, 1, 2]\nradius = 1\n";
    for (scene, phrase) in [
        (format!("gravity = [0, -10]\n{ball}"), "line 3"),
        (format!("{ball}velocity = [1, 0]"), "line 4"),
        (format!("{ball}spin = 1"), "line 4"),
        (format!("{ball}[[chain]]"), "a chain is 2D"),
        ("gravity = [0, 0]\n[[mesh]]".to_owned(), "a mesh is 3D"),
        (format!("bodies_file = 'flat.csv'\n{ball}"), "have no z"),
        (
            "gravity = [0, 0]\nbodies_file = 'deep.csv'".to_owned(),
            "never flattened",
        ),
    ] {
        let sandbox = Sandbox::with("a.toml", scene);
        sandbox.write("flat.csv", "x,y,r\n0,0,1\n");
        sandbox.write("deep.csv", "x,y,z,r\n0,0,0,1\n3,4,5,1\n");
        sandbox.refuses("run a.toml", &[phrase]);
    }
    Sandbox::with("a.toml", ball).refuses("run a.toml --gravity 0,-1", &["--gravity"]);
}

#[test]
fn a_body_file_that_leaves_the_plane_makes_a_world_of_spheres() {
    for table in [
        "x,y,z,r,vz\n0,0,0,1,0\n3,4,5,1,2\n",
        "x,y,z,r,vz\n0,0,5,1,0\n3,4,5,1,2\n",
    ] {
        let sandbox = Sandbox::with("a.csv", table);
        let read = bodies(&sandbox, "a.csv", "x,y,z,vz");
        assert_eq!(read[1], [3.0, 4.0, 5.0, 2.0]);
    }
}

#[test]
fn spheres_resume_from_a_state_and_read_back_from_a_recording() {
    let (sandbox, pile) = (Sandbox::new(), "run pile --dimensions 3 --bodies 200");
    let whole = sandbox.json(&format!("{pile} --steps 40 --out end.csv --record all.csv"));
    sandbox.succeeds(&format!("{pile} --steps 25 --save half"));
    assert_eq!(sandbox.json("run half --steps 15")["hash"], whole["hash"]);
    let columns = "x,y,z,radius,vx,vy,vz,mass";
    assert_eq!(
        bodies(&sandbox, "all.csv --frame last", columns),
        sandbox.table("end.csv", columns)
    );
}
