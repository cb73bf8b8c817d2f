// The words by which the parts of a front page are told apart.

const MONTHS =
  'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?';
export const MONTH = String.raw`\b(?:${MONTHS})\b\.?`;
export const YEAR = String.raw`(?<![\d/])(?:1[6-9]|20)\d\d(?!\d)`;
/** "9 March 2021", "March 9th, 2021" or "March 2021". */
export const DATE = String.raw`(?:\d\d?(?:st|nd|rd|th)?\.? )?${MONTH},? ?(?:\d\d?(?:st|nd|rd|th)?,? )?${YEAR}`;

export const INSTITUTION =
  /\b(univ(\.|ersi\p{L}+)|institut\p{L}*|istituto|college|school|[eé]cole|hochschule|polytechni\p{L}+|academy|faculty|dep(t|artments?|artamento)|division|labs?|laborat\p{L}+|cent(er|re|ro|rum)|hospital|clinic|museum|research|foundation|society|association|council|ministry|agency|consortium|collaboration|investigators|group|team|project|corp(oration)?|company|inc|ltd|llc|gmbh|technolog(y|ies)|tech|sciences?|engineering|(micro)?systems|software|international|communications|networks|associates|equipment|solutions|services|limited|csail|parc|google|microsoft|facebook|yahoo|amazon|intel|xerox|oracle|hewlett|deepmind|openai|nvidia|ibm|mit|inria|cnrs|eth|epfl|uc|at&t|carnegie mellon)(?![\p{L}-])/iu;

export const ADDRESS =
  /@|https?:|www\.|\.(com|org|edu)\b|\d{4}|\b(street|avenue|road|box|usa|u\.s\.a|uk|united (states|kingdom)|new (york|jersey|zealand|haven)|san (jose|francisco|diego)|santa (clara|cruz|barbara|monica)|los (angeles|alamos)|palo alto|menlo park|mountain view|murray hill|ann arbor|yorktown heights|hong kong|netherlands|california|massachusetts|germany|switzerland|canada|australia|england)\b/i;

/** It opens the text, and so ends the head of the page. */
export const HEADING =
  /^([\dIVX]{1,2}\.? ?)?(a ?b ?s ?t ?r ?a ?c ?t|s ?u ?m ?m ?a ?r ?y|i ?n ?t ?r ?o ?d ?u ?c ?t ?i ?o ?n|background|key ?words?|index terms|(table of )?contents|preface|résumé|resumen|zusammenfassung|ccs concepts|references|acknowledge?ments?)\s?($|[:.—–-])|^abstract (we|this|the|an?|in)\b/iu;

/** What a journal calls a kind of article, and other labels that stand over a title. */
export const LABEL =
  /^((original|research|review|regular|full|length|short|brief|rapid|case|technical|special|issue|invited|focused|systematic|mini|clinical|scientific|feature|open|access|article|paper|report|communication|letter|note|editorial|commentary|perspective|investigation|contribution|study|protocol|extended|abstract|preliminary|version|draft|preprint|accepted|author|manuscript|graphical|highlight|check for update|chapter \w+|functional pearl|working|doctoral|ph\.?d\.?|master['’]?|thesis|dissertation)s?\W*)+$/i;

export const PERIODICAL =
  /\b(journal|transactions|proceedings|letters|annals|bulletin|quarterly|magazine|acta|archives|zeitschrift|revista|revue|frontiers in|communications of|plos)\b/i;

export const THESIS =
  /\b(thesis|dissertation)\b.{0,60}\b(submitted|presented|degree)\b|\b(partial )?(ful?fill?ment|satisfaction) of the (\w+ )?requirements?\b|\bfor the degree of\b|\b(doctoral|ph\.? ?d\.?|master['’]?s|bachelor['’]?s) (thesis|dissertation)\b|\bzur Erlangung des\b|\bthèse (de doctorat|présentée)|\b(master|bachelor|diplom)arbeit\b|\bproefschrift\b|\btesis doctoral\b/i;

/** The small words inside the name of a journal or a conference. */
export const JOINING = /^(of|and|the|in|on|for|&|de|des|der|du|la|für|und|et|y|e|di|da|do|npj|[-–—/])$/;

const SMALL_WORDS = /^(of|the|and|in|on|for|an?|to|at|van|von|de[lnr]?|d[aiu])$/;
const ACRONYM =
  /^(ieee|acm|siam|usenix|plos|iop|asme|aaai|jama|pnas|embo|faseb|febs|ucla|mit|eth|sig(?!n)\w+|ii+|iv|[^aeiouy]+)$/;

/** "JOURNAL OF SLEEP" as "Journal of Sleep". */
export function inOrdinaryCase(capitals: string): string {
  return capitals.replace(/[\p{L}\p{M}]+/gu, (word, index: number) => {
    const lower = word.toLowerCase();
    if (ACRONYM.test(lower) || capitals[index - 1] === '(') return word;
    return index > 0 && SMALL_WORDS.test(lower) ? lower : word.charAt(0) + lower.slice(1);
  });
}
