// The table at the start of the kernel's memory, one vector a slot. A parameter takes two slots.
export const ONE = 0;
export const SLOPE_ABOVE = 1;
export const SLOPE_BELOW = 2;
export const MANTISSA_BITS = 3;
export const OMEGA = 4;
export const ALPHA = 6;
export const BETA = 8;
export const COEFFICIENTS = 10;
