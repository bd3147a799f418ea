import { z } from "zod";
import { furtherFile, hinted } from "../../../options/schemas.js";

const withFile = { when: { option: "forecasts" } };

export const outsideShape = hinted(
  { group: "Forecasts made elsewhere" },
  {
    forecasts: furtherFile
      .optional()
      .describe('A table of dates and forecasts to test beside the models, with headings such as "VaR 99" and "ES 99"')
      .meta({ prominent: true }),
    forecastsDatedBy: z
      .enum(["target", "origin"])
      .optional()
      .describe(
        "Whether its dates are the last day forecast, or the last day known. Default: target, unless it shows otherwise",
      )
      .meta(withFile),
    forecastsDateColumn: z
      .string()
      .optional()
      .describe("Its column of dates. Default: found by its name and contents")
      .meta({ ...withFile, columnsOf: ["forecasts"] }),
    forecastsScale: z
      .number()
      .positive()
      .optional()
      .describe(
        "The factor that puts its forecasts in the outcomes' unit. Default: 1, or that between percent and decimals",
      )
      .meta(withFile),
  },
);
export type OutsideOptions = z.output<z.ZodObject<typeof outsideShape>>;
