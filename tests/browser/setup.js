import { serve } from "./browsers.js";

// One server, on a free port, for the whole run. The tests' workers read its address from the environment.
export default async function setup() {
  const { url, stop } = await serve();
  process.env.YARNLAB_URL = url;
  return stop;
}
