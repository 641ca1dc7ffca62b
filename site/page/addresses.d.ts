// The site's builder writes this: the address of each file that is fetched only when it is wanted, by its name.
export const ADDRESSES: Record<string, string>;
