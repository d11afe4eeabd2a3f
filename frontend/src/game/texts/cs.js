/** @import { Key, Text } from "./translate.js" */

import { community } from "./cs/community.js";
import { results } from "./cs/results.js";
import { table } from "./cs/table.js";

/** @type {Record<Key, Text>} */
export const cs = {
  ...table,
  ...results,
  ...community,
};
