// The booklet of challenges, printed to PDF and read back with Poppler.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { visit } from "./harness.js";
import { file, written } from "./program.js";

const december = () => written("challenge", "--from=2028-12-01", "--to=2028-12-31");
const hexagon = () => written("challenge", "--puzzle=tests/puzzles/polyhex-hexagon.toml");

const PAPERS = {
  "A4": "size: A4",
  "Letter": "size: letter",
  "A4 in landscape": "size: A4 landscape",
  "Letter with wide margins": "size: letter; margin: 25mm",
  "Letter in landscape with wide margins": "size: letter landscape; margin: 20mm",
};

async function printed(page, paper) {
  await page.addStyleTag({ content: `@page { ${paper} }` });
  return file("booklet.pdf", await page.pdf({ preferCSSPageSize: true }));
}

/** For each page its width and its words, with their boxes in points. */
function pagesOf(pdf) {
  const pages = execFileSync("pdftotext", ["-bbox", pdf, "-"], { encoding: "utf8" }).split("<page ").slice(1);
  return pages.map((page) => {
    const [width] = page.match(/[\d.]+/g).map(Number);
    const words = [...page.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g)];
    return { width, words: words.map(([, ...box]) => ({ text: box.pop(), box: box.map(Number) })) };
  });
}

for (const [name, paper] of Object.entries(PAPERS)) {
  test(`on ${name} each sheet is one page, with whole boards and whole captions`, async () => {
    for (const address of [december(), hexagon()]) {
      await visit(address, async (page) => {
        const sheets = await page.$$eval("section", (sections) =>
          sections.map((section) => [...section.querySelectorAll("figcaption, svg text, footer span")].flatMap((part) => part.textContent.split(" "))),
        );
        const pages = pagesOf(await printed(page, paper));
        assert.equal(pages.length, sheets.length);
        pages.forEach(({ width, words }, at) => {
          const letters = (texts) => texts.join("").replace(/\s/g, "");
          const onPaper = [...letters(words.map((word) => word.text))];
          for (const letter of letters(sheets[at])) assert.ok(onPaper.includes(letter) && onPaper.splice(onPaper.indexOf(letter), 1), `page ${at + 1} lacks ${letter}`);
          for (const { text, box } of words) assert.ok(box[0] > 30 && box[2] < width - 30, `${text} is within the margins`);
        });
      });
    }
  });
}

test("a single challenge fills its sheet, and so does its answer", () =>
  visit(written("challenge", "Oct 6"), async (page) => {
    const shares = await page.$$eval(".boards", (sheets) => sheets.map((sheet) => sheet.querySelector(".frame").getBoundingClientRect().width / sheet.clientWidth));
    assert.deepEqual(shares.map((share) => share > 0.95), [true, true]);
    assert.equal(pagesOf(await printed(page, PAPERS["A4 in landscape"])).length, 2);
  }));

/** Each piece of a sheet: its name's size and box, and points of its outline, in points from the margins. */
const piecesOn = (sheet) => {
  const top = sheet.getBoundingClientRect().top;
  const names = sheet.querySelectorAll(".name");
  return [...sheet.querySelectorAll(".piece")].map((piece, at) => {
    const [matrix, length, box] = [piece.getScreenCTM(), piece.getTotalLength(), names[at].getBoundingClientRect()];
    const outline = Array.from({ length: 20 }, (_, step) => piece.getPointAtLength((step / 20) * length).matrixTransform(matrix));
    const inName = Array.from({ length: 400 }, (_, at) => ({ x: box.x + ((at % 20) / 20) * box.width, y: box.y + (at / 400) * box.height }));
    const onPaper = ({ x, y }) => [0.75 * x, 0.75 * (y - top)];
    return { name: names[at].textContent, size: 0.75 * matrix.a * names[at].getAttribute("font-size"), outline: outline.map(onPaper), inName: inName.map(onPaper) };
  });
};

test("in grey every piece has a dark outline and a legible name", () =>
  visit(december(), async (page) => {
    const [DPI, MARGIN] = [200, 36];
    const pdf = await printed(page, `size: letter; margin: ${MARGIN}pt`);
    assert.equal(pagesOf(pdf).length, 6 + 3);
    // The same layout on the screen tells where to look on the paper.
    await page.emulateMedia({ media: "print" });
    await page.setViewportSize({ width: 7.5 * 96, height: 10 * 96 });
    for (const [number, count] of [[1, 6], [7, 12 * 8]]) {
      const image = execFileSync("pdftoppm", ["-gray", "-r", `${DPI}`, "-f", `${number}`, "-l", `${number}`, pdf], { maxBuffer: 1 << 26 });
      const [header, width] = image.toString("latin1", 0, 30).match(/^P5\s(\d+)\s\d+\s255\s/);
      const pixel = (points) => Math.round(((MARGIN + points) * DPI) / 72);
      const grey = ([x, y]) => image[header.length + pixel(y) * width + pixel(x)];
      const darkest = ([x, y]) => Math.min(...[-0.5, 0, 0.5].flatMap((dx) => [-0.5, 0, 0.5].map((dy) => grey([x + dx, y + dy]))));
      const pieces = await page.locator("section").nth(number - 1).evaluate(piecesOn);
      assert.equal(pieces.length, count);
      for (const { name, size, outline, inName } of pieces) {
        assert.ok(size >= 9, `${name} is set in ${size} pt`);
        assert.ok(outline.every((point) => darkest(point) < 80), `${name} has an outline`);
        const shades = inName.map(grey).sort((a, b) => a - b);
        assert.ok(shades[20] < 60 && shades[300] > 160, `${name} stands out: ${shades[20]} on ${shades[300]}`);
      }
    }
  }));
