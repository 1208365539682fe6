import type { Vendors } from '../vendor.ts';

/** Formatters, codemods, generators and scaffolders. Unsaved work in their way is saved first. */
export const rewriters: Vendors = {
  prettier: { valued: '--config --ignore-path --plugin', edits: ['--write|-w'] },
  'eslint stylelint oxlint standard xo tslint markdownlint markdownlint-cli2': {
    valued: '-c --config --ext --ignore-path --rule',
    edits: ['--fix'],
  },
  biome: { valued: '--config-path', edits: ['check|format|lint --write|--fix|--apply|--apply-unsafe'] },
  'dprint deno taplo buf': { edits: ['fmt !--check', 'lint --fix', 'format -w|--write'] },
  ruff: { valued: '--config', idle: '--check --diff', edits: ['format', 'check --fix|--fix-only'] },
  'black isort rustfmt stylua oxfmt scalafmt swiftformat pint pyupgrade': {
    valued: '--config --settings-path --exclude',
    idle: '--check --check-only --diff -c --lint --test',
    edits: [''],
  },
  'autopep8 yapf autoflake docformatter clang-format swift-format google-java-format': {
    edits: ['-i|--in-place|--replace'],
  },
  'gofmt goimports gofumpt shfmt 2to3 codespell typos': { edits: ['-w|--write|--write-changes'] },
  go: { edits: ['fmt|fix'] },
  'golangci-lint swiftlint knip pre-commit': { generates: ['--fix', 'fmt', 'run -a|--all-files'] },
  'rubocop standardrb': {
    valued: '-c --config',
    edits: ['-a|-A|-x|--autocorrect|--autocorrect-all|--auto-correct|--fix'],
  },
  'php-cs-fixer sqlfluff rector': { valued: '--config', edits: ['fix|process|format'] },
  phpcbf: { edits: [''] },
  ktlint: { edits: ['-F|--format'] },
  jscodeshift: { valued: '-t --transform', idle: '-d --dry', edits: [''] },
  'ast-grep sg': { valued: '-p --pattern -r --rewrite --rule -l -c', generates: ['-U|--update-all'] },
  semgrep: { idle: '--dryrun', generates: ['--autofix|-a'] },
  comby: { singleDash: true, generates: ['-i|-in-place'] },
  'codemod fastmod react-codemod types-react-codemod putout': { idle: '--dry', generates: ['*'] },
  ng: { idle: '-d', generates: ['update *', 'new|generate|g --force|-f'] },
  'shadcn shadcn-ui': { generates: ['add --overwrite|-o', 'init --force|-f'] },
  'openapi-generator openapi-generator-cli': { generates: ['generate'] },
  'hg svn': { generates: ['revert', 'purge !-p !--print', 'update|up -C|--clean', 'cleanup --remove-unversioned'] },
  copier: { generates: ['update|recopy', 'copy --overwrite|-f|--force'] },
  'cookiecutter yo hygen plop': { generates: ['-f|--force|--overwrite-if-exists'] },
  'create-remix create-react-router': { edits: ['--overwrite'] },
  'degit tiged giget': { edits: ['* -f|--force'], empties: ['* --force-clean'] },
  'create-vite create-vite-extra': { valued: '-t --template', empties: ['--overwrite'] },
  'create-vue create-rsbuild create-tauri-app': { valued: '-t --template -m', empties: ['--force|-f|--override'] },
  'vue laravel': { valued: '-p --preset', empties: ['create|new --force|-f'] },
  'nuxi nuxt hugo jekyll': {
    valued: '-t --template',
    edits: ['init --force|-f', 'new site --force|-f', 'new --force'],
  },
};
