// The text of a built script. scripts/build.ts resolves these.
declare module "#scripts/*" {
  const text: string;
  export default text;
}
