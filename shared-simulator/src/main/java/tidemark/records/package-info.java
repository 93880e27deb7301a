/** The lines of a step's file: each record as it stood, and as Tidemark typed it. */
@NullMarked
package tidemark.records;

import org.jspecify.annotations.NullMarked;
