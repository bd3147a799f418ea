// What the command and the workbench share. It runs in browsers, and any release may change it.
export { configJobs, parseConfig, type Config } from "./config.js";
export { fileStem } from "./file-stem.js";
export { applies, checkConditions, inapplicable, whereSet, withUsuals, type Options } from "./options/conditions.js";
export { fieldsOf, isSame, shapeOf, type Control, type Field, type Literal } from "./options/fields.js";
export { columnsOption } from "./options/schemas.js";
export { spellOptions, spellReport, type Spelling } from "./options/spelling.js";
export { FORMATS, textOf, valueIn } from "./options/text.js";
export { contextOf, findMethod, methodsOf, planJobs, readJobs, schemaOf, withNotes, withPreset } from "./planning.js";
export { plugin } from "./plugin.js";
export { predictorFor, predictorsOf, runPredictor } from "./predicting.js";
export type { Files, SourceKind } from "./sources/files.js";
export { kindOf, SOURCE_KINDS } from "./sources/kinds.js";
export { timeLeft } from "./time-left.js";
