import { noSuchPage } from "../widgets.js";

export const server = async () => noSuchPage();
