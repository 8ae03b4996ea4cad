// Starts the page. The program joins these modules into one script, without their import lines,
// so each import is one line and no two modules declare the same name.

import { data } from "./data.js";
import { counted, setText } from "./dom.js";
import { explore } from "./explore.js";
import { tour } from "./tour.js";

const isTour = data.mode === "tour";
for (const unused of document.querySelectorAll(`[data-for="${isTour ? "explore" : "tour"}"]`)) unused.remove();
const about = [data.credit, counted(data.pieces.length, "piece"), isTour ? tour() : explore()];
setText("byline", about.filter(Boolean).join(" · "));
