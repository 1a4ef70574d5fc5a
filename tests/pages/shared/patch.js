// Empty in the old version. The tests write the new version's.
export const PATCH = "";
