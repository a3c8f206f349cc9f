// Runs axe-core on the page in a tab.

import axe from "axe-core";
import type { Page } from "playwright-core";

/** A line for each rule that the page breaks, with the first elements that break it. */
export async function violations(page: Page, options: axe.RunOptions = {}): Promise<string[]> {
  await page.evaluate(axe.source);
  const found = await page.evaluate(async (options) => {
    const checker = (globalThis as unknown as { axe: typeof axe }).axe;
    return (await checker.run({ ...options, resultTypes: ["violations"] })).violations;
  }, options);
  return found.map(({ id, nodes }) => {
    const examples = nodes.slice(0, 3).map((node) => `${node.html.slice(0, 160)} ${node.failureSummary}`);
    return `${id} (${nodes.length}): ${examples.join("; ")}`;
  });
}
