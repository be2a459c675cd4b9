// Serves the playground to this machine alone.

import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";

/** Gives the server and its address, on any free port for 0. */
export async function serve(folder, port) {
  // An isolated page gets a finer clock.
  const setHeaders = (response) => {
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
  };
  const server = createServer(sirv(folder, { dev: true, setHeaders }));
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}

if (process.argv[1] === import.meta.filename) {
  const { url } = await serve(join(import.meta.dirname, "../site"), Number(process.env.PORT ?? 8080));
  console.log(`The playground is at ${url}`);
}
