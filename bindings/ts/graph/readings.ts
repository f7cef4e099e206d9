import { Node2VecError, type Reading } from "../errors.js";
import { isObject } from "../values.js";

/** The options of a reading that the caller did not give already. @internal */
export function changesIn({ options }: Reading, given: object): [name: string, value: unknown][] {
  const spelled = (value: unknown) =>
    JSON.stringify(
      isObject(value)
        ? Object.entries(value)
            .filter(([, at]) => at !== undefined)
            .sort()
        : value,
    );
  return Object.entries(options).filter(
    ([name, value]) =>
      value !== Reflect.get(given, name) && spelled(value) !== spelled(Reflect.get(given, name)),
  );
}

/** Runs `read`. If that asks a question, each reading gets the caller's options too, and a place in the message. The
 * `settled` options are no part of an answer. @internal */
export async function offeringReadings<Result>(
  given: object,
  read: () => Promise<Result>,
  settled: string[] = [],
): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Node2VecError) || error.readings.length === 0) throw error;
    const own = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    const readings = error.readings.map(({ description, options }) => ({
      description,
      options: {
        ...own,
        ...Object.fromEntries(Object.entries(options).filter(([name]) => !settled.includes(name))),
      },
    }));
    const answers = readings.map((reading) => {
      const settings = changesIn(reading, given).map(
        ([name, value]) => `\`${name}\` to ${JSON.stringify(value)}`,
      );
      return `${reading.description}: set ${settings.join(" and ")}.`;
    });
    const { code, message: question, line } = error;
    throw new Node2VecError(code, `${question} Choose a reading. ${answers.join(" ")}`, {
      line,
      readings,
      question,
    });
  }
}
