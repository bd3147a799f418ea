export function addQuantile(): void {}
export const quantileDemo = async (): Promise<never[]> => [];
