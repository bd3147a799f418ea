export const sdfStep = async (): Promise<never[]> => [];
