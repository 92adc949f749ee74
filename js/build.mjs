// Bundles each js/<name>/index.ts into the package. Arguments name the folders; none means all.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { build, transform } from "esbuild";

const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, "utf8"), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

const asked = process.argv.slice(2);
const names = asked.length ? asked : readdirSync(".").filter((n) => existsSync(`${n}/index.ts`));

await build({
  entryPoints: names.map((name) => ({ in: `${name}/index.ts`, out: name })),
  outdir: "../src/ninefold/widgets/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  plugins: [cssAsText],
});
