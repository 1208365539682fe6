import type { Vendors } from '../vendor.ts';
import { CHANGES_PRODUCTION, GONE } from './losses.ts';

const RELEASES = 'publish the release {} and notify those who watch the repository';

export const forges: Vendors = {
  'gh glab': {
    valued:
      '-R --repo -h -t --title -b --body -n --notes -F -f -H --header -q --jq --field --raw-field --input -X --method',
    // With a value, `-h` is a homepage or a host.
    pass: ['alias|cache|extension|config', '-h !-h=*'],
    forge: {
      'repo delete': 'delete the repository {} with its issues, pull requests and releases',
      'repo archive': 'make the repository {} read-only for everyone',
      'repo transfer': 'hand the repository {} to another owner',
      'repo edit|update --visibility=public': 'show the code and whole history of {the repository} to everyone',
      'repo edit|update --visibility=*': 'change who can see {the repository}, erasing its stars and watchers',
      'repo create|new --public --push': 'show the code and its whole history to everyone',
      'repo sync --force': 'overwrite the branch, losing the commits that only it has',
      'pr merge --admin': 'merge the pull request {} past its required reviews and checks',
      'secret delete|remove': 'delete {the secret}, whose value cannot be read back',
      'variable|securefile remove': GONE,
      'release upload --clobber': 'replace the files that people download from {the release}',
      '* delete|delete-asset|item-delete|field-delete': GONE,
      'repo|opentofu deploy-key|autolink|state delete': GONE,
      'api -f|-F|--field|--raw-field=private=false|visibility=public': 'show {the repository} to everyone',
    },
    package: { 'release create|new !--draft !-d': RELEASES, 'release edit --draft=false': RELEASES },
    deploy: { 'workflow run -f|-F|--field|--raw-field=env*=prod|env*=production': CHANGES_PRODUCTION },
    safer: { package: 'Add `--draft`, and let the user publish it.' },
  },
  'hub tea': { forge: { delete: GONE, '* delete|rm': GONE } },
};
