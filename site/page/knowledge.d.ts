// The site's builder writes this: the address of each file of weights and each book, by its name.
export const ADDRESSES: Record<string, string | undefined>;
