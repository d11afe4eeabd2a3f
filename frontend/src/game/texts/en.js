// The English texts. Their keys are the ones that every language must have.

import { community } from "./en/community.js";
import { results } from "./en/results.js";
import { table } from "./en/table.js";

export const en = {
  ...table,
  ...results,
  ...community,
};
