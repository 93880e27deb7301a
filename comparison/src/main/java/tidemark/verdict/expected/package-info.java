/** Reads the table that a user expects: a result file, or what a deployed job wrote. */
@NullMarked
package tidemark.verdict.expected;

import org.jspecify.annotations.NullMarked;
