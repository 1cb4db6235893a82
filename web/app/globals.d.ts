/** The server writes it ahead of the worker's script, in the player's language. */
declare const OFFLINE_PAGE: string;
