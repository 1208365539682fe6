import type { Vendors } from '../vendor.ts';

const DROPS = 'drop the database {} and everything in it';

/** The administration tools of databases. Their query clients are in `../sql.ts` and `../stores.ts`. */
export const databases: Vendors = {
  dropdb: {
    valued: '-h --host -p --port -U --username',
    env: 'PGHOST',
    pass: ['@made'],
    db: { '': DROPS },
    safer: { db: 'Create a database with a new name and use that one.' },
  },
  dropuser: { valued: '-h --host -p --port -U --username', db: { '': 'drop the role {}' } },
  pg_restore: {
    valued: '-h -p -U -j -F -n -t -f',
    target: '-d --dbname',
    env: 'PGHOST',
    db: { '-c|--clean -d|--dbname=*': 'drop the existing tables and their rows before it restores' },
    safer: { db: 'Restore into a new, empty database.' },
  },
  'pg_dropcluster pg_resetwal': { db: { '*': 'discard data of the whole database cluster' } },
  'mysqladmin mariadb-admin': { valued: '-h -u -P -S', db: { '.. drop': DROPS } },
  'mongorestore mongoimport': {
    valued: '-h -u -p -d -c',
    db: { '--drop': 'drop the existing collections before it loads' },
  },
  bq: {
    db: {
      rm: 'delete {the dataset or table} and its rows',
      'load|query|cp --replace': 'replace all rows of the table',
    },
  },
  cbt: { singleDash: true, db: { 'delete*': 'delete {the table} and its rows' } },
  influx: { db: { '.. delete': 'delete {the bucket or its points} for good' } },
  etcdctl: { db: { 'del|rm --prefix|--from-key|--recursive': 'delete every key under {the prefix}' } },
  'neo4j-admin': { db: { 'database load|import|restore --overwrite-destination': 'replace the database {}' } },
};
