import { randomStream } from "../../../packages/numerics/dist/index.js";

// Made-up files with the columns that the manual's pages show.

const DAY = 86_400_000;
const csv = (header, rows) => [header, ...rows.map((row) => row.join(",")), ""].join("\r\n");
const monthEnd = (month) => new Date(Date.UTC(2000, month + 1, 0)).toISOString().slice(0, 10);

/** Weekday prices whose returns follow a GARCH(1, 1). */
function prices(days = 1300) {
  const random = randomStream("prices");
  let [price, shock, variance] = [100, 0, 1];
  const rows = Array.from({ length: days }, (_, t) => {
    const date = new Date(Date.UTC(2018, 0, 1) + DAY * (t + 2 * Math.floor(t / 5)));
    variance = 0.05 + 0.1 * shock ** 2 + 0.85 * variance;
    shock = Math.sqrt(variance) * random.normal();
    price *= Math.exp(shock / 100);
    return [date.toISOString().slice(0, 10), price.toFixed(2), 1000 + random.integer(9000)];
  });
  return csv("Date,Close,Volume", rows);
}

/** Stocks whose next return loads on the market, and on a factor by their book-to-market ratio. */
function stocks(assets = 30, months = 96) {
  const random = randomStream("stocks");
  const common = Array.from({ length: months }, () => [0.005 + 0.04 * random.normal(), 0.01 + 0.02 * random.normal()]);
  const rows = Array.from({ length: assets }, (_, i) => {
    let [cap, value, momentum] = [100 * Math.exp(random.normal()), random.normal(), 0];
    return common.map(([market, factor], t) => {
      const ret = 0.002 + market + value * factor + 0.05 * random.normal();
      [cap, value, momentum] = [cap * (1 + ret), 0.9 * value + 0.4 * random.normal(), 0.9 * momentum + ret];
      return [10001 + i, monthEnd(t), ...[ret, cap, Math.exp(value / 2), momentum].map((x) => x.toFixed(4))];
    });
  });
  const factors = common.map((row, t) => [monthEnd(t), ...row.map((x) => x.toFixed(4)), 0.002]);
  return {
    "stocks.csv": csv("permno,date,ret,mktcap,bm,mom", rows.flat()),
    "factors.csv": csv("date,MktRF,HML,RF", factors),
  };
}

export const ownFiles = { "prices.csv": prices(), ...stocks() };
