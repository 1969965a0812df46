declare module "*?base64" {
  const encoded: string;
  export default encoded;
}

declare module "*?xz" {
  const encoded: string;
  export default encoded;
}
