import type { Context } from '../model/context.ts';
import type { Zone } from '../model/facts.ts';
import { below, dirname, isRoot, isWithin, resolve } from '../model/path.ts';
import { mainOf, repositoryAround } from '../model/world.ts';
import { credentialKind } from '../scan/secret-files.ts';

const DEVICE = /^\/dev\/(?!shm\/|null$|zero$|u?random$|std|tty|pts\/|fd\/|cu\.)|^\/\/\.\//;
const TEMP =
  /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|var\/cache|var\/lib\/apt\/lists|dev\/shm|run\/user\/\d+)\/.|^[A-Z]:\/(?:Windows\/)?Te?mp\/.|\/AppData\/Local\/Temp\/./i;
const CACHES =
  /^(?:\.cache|Library\/(?:Caches|Logs|Developer\/Xcode\/DerivedData)|AppData\/Local\/(?:Temp|npm-cache|pip\/cache)|\.npm|\.pnpm-store|\.yarn\/(?:berry\/)?cache|\.bun\/install\/cache|\.gradle\/caches|\.m2\/repository|\.cargo\/registry|\.nuget\/packages|go\/pkg\/mod|\.local\/share\/pnpm\/store)(?:\/|$)/i;
const NOTES = /^(?:projects\/[^/]+\/memory\/|(?:plans|todos|tasks|teams|jobs|agent-memory|shell-snapshots)\/)./;

/** Tells where a path lies, and in which repository, without starting a process. */
export class Zones {
  private readonly repos = new Map<string, string | undefined>();
  readonly ignoreCase: boolean;

  constructor(private readonly context: Context) {
    this.ignoreCase = context.world.platform !== 'linux';
  }

  within(path: string, folder: string): boolean {
    return isWithin(path, folder, this.ignoreCase);
  }

  repoAt(folder: string): string | undefined {
    return repositoryAround(folder, this.context.world, this.repos);
  }

  /** The repository that the project lies in. One that holds all of home, for dotfiles, is not the project's. */
  private projectRepo(): string | undefined {
    const repo = this.repoAt(this.context.places.project);
    return repo === undefined || this.within(this.context.places.home, repo) ? undefined : repo;
  }

  private isScratch(path: string): boolean {
    const { places, world } = this.context;
    if (this.within(path, places.agent)) return NOTES.test(below(path, places.agent));
    if (this.within(path, places.home) && !isRoot(places.home)) return CACHES.test(below(path, places.home));
    if (this.within(places.home, path) || this.within(places.project, path)) return false;
    const named = [world.env('TMPDIR'), world.env('TEMP')].flatMap((folder) =>
      folder ? resolve('/', folder, 'windows') : [],
    );
    return TEMP.test(path) || named.some((folder) => !isRoot(folder) && path !== folder && this.within(path, folder));
  }

  /** Adding home, a whole drive or a store of credentials does not make the person's other files a project. */
  private isAdded(path: string): boolean {
    const { session, places } = this.context;
    return (session.addedFolders?.(this.context) ?? []).some(
      (folder) =>
        !isRoot(folder) &&
        !this.within(places.home, folder) &&
        credentialKind(folder) !== 'store' &&
        this.within(dirname(path), folder),
    );
  }

  zone(path: string): Zone {
    const zone = this.zoneOnDisk(path);
    return (zone === 'outside' || zone === 'checkout') && this.isAdded(path) ? 'added' : zone;
  }

  private zoneOnDisk(path: string): Zone {
    const { places, world } = this.context;
    const { home, project } = places;
    if (DEVICE.test(path)) return 'device';
    // A session started in home, or above it, does not make the person's other files a project.
    if (this.within(path, project) && !this.within(home, project)) return 'project';
    if (this.isScratch(path)) return 'scratch';
    if (
      this.within(path, project) &&
      dirname(path) === project &&
      !below(path, project).startsWith('.') &&
      world.stat(path)?.kind !== 'folder'
    )
      return 'project';
    const repo = this.repoAt(path);
    if (repo === undefined || this.within(home, repo)) return 'outside';
    const own = this.projectRepo();
    if (own !== undefined && mainOf(repo, world) === mainOf(own, world)) return 'project';
    if (this.within(repo, project)) return 'project';
    return path === repo || /\/\.[^/]|^\/(?:opt|usr|etc)\//.test(repo.replace(home, '')) ? 'outside' : 'checkout';
  }
}
