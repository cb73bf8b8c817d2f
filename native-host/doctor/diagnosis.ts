/** One line of the doctor's report. With a remedy it is a problem, and a `minor` one does not fail the command. */
export interface Diagnosis {
  message: string;
  remedy?: string;
  minor?: boolean;
}
