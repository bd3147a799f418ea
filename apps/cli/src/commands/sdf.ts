export function addSdf(): void {}
export const sdfDemo = async (): Promise<never[]> => [];
