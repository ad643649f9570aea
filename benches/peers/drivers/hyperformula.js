// @ts-check
// Runs one job on HyperFormula. job.rs describes the protocol.

const fs = require('fs');
const { HyperFormula } = require('hyperformula');

/** @type {(key: string, value: unknown) => void} */
const report = (key, value) => void fs.writeSync(1, `${key} ${value}\n`);

/** @type {(work: () => unknown) => number} */
const seconds = (work) => {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
};

/** @type {(path: string, top: number, mirror: number, row: number, col: number) => void} */
const runJob = (path, top, mirror, row, col) => {
  /** @type {(extension: string) => string} */
  const beside = (extension) => fs.readFileSync(path.replace(/xlsx$/, extension), 'utf8');
  let grid = beside('inputs').trim().split('\n').map((line) => line.split(' ').map(Number));
  // It reads no xlsx, so it gets the same cells as JSON, and the reading is not timed.
  const sheets = JSON.parse(beside('json'));
  const options = { licenseKey: 'gpl-v3', maxRows: 1048576, smartRounding: false };
  let engine = HyperFormula.buildEmpty(options);
  const probe = () => engine.getCellValue({ sheet: 0, row: row - 1, col: col - 1 });
  report('load', seconds(() => (engine = HyperFormula.buildFromSheets(sheets, options))));
  report('value', probe());
  report('peak', process.resourceUsage().maxRSS * 1024);
  for (let round = 0; round < 3; round++) {
    grid = grid.map((values) => values.map((value) => mirror - value));
    engine.suspendEvaluation();
    engine.setCellContents({ sheet: 0, row: top - 1, col: 0 }, grid);
    report('recalc', seconds(() => engine.resumeEvaluation()));
    report('value', probe());
  }
  for (const [key, edited] of Object.entries({ last: top + grid.length - 1, first: top })) {
    for (let value = 1; value <= 5; value++) {
      report(key, seconds(() => engine.setCellContents({ sheet: 0, row: edited - 1, col: 0 }, value)));
      report('value', probe());
    }
  }
};

const [, path, ...rest] = process.argv.slice(2);
const [top, mirror, row, col] = rest.map(Number);
if (path === '--version') report('version', HyperFormula.version);
else runJob(path, top, mirror, row, col);
