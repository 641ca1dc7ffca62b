declare const SITE: { version: string; page: string[]; knowledge: string[] };
