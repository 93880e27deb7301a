/** Typed columns, their values, and tables of them. */
@NullMarked
package tidemark.rows;

import org.jspecify.annotations.NullMarked;
