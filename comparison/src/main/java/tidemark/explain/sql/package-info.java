/** Finds the calls in a side's SQL. It only proposes: what a call gives is always asked of an engine. */
@NullMarked
package tidemark.explain.sql;

import org.jspecify.annotations.NullMarked;
