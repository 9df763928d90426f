export { loadSample } from "./load-sample";
