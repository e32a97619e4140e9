// The script of an exported scenario.

import { define } from "./define.js";
import { packedSite } from "./packed.js";

define(packedSite);
