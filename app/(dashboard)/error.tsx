"use client";

// Caught here as well, so that the navigation stays when a page fails.
export { default } from "../error";
