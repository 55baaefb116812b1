/** @param {object} request */
export function lint(request) {
  return request;
}
