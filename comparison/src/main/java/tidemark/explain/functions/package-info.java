/** Calls that give other values on each engine, and the table of those that are known. */
@NullMarked
package tidemark.explain.functions;

import org.jspecify.annotations.NullMarked;
