/** A request that is at fault. Its message is for the user. */
export class Refusal extends Error {}
