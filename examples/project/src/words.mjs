export const split = (text) => text.toLowerCase().split(' ');

export const wordsOf = (document) => split(document.text);
