declare module "*?base64" {
  const encoded: string;
  export default encoded;
}

declare module "*?gzip" {
  const encoded: string;
  export default encoded;
}
