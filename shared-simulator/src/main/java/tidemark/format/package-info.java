/** The records that the sides read, and the text forms of times and tables. */
@NullMarked
package tidemark.format;

import org.jspecify.annotations.NullMarked;
