export const quantile = async (): Promise<never[]> => [];
