declare const SITE: { version: string; page: string[]; large: string[] };
