declare module "*?base64" {
  const encoded: string;
  export default encoded;
}
