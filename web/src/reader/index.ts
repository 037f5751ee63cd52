/** All of the page that deals with images. It is a bundle of its own, loaded on first use. */

export { ImageTool } from "./tool.js";
export { Wardrobe } from "./wardrobe.js";
