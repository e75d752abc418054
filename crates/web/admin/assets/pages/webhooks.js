import { noSuchPage } from "../widgets.js";

export const webhooks = async () => noSuchPage();
