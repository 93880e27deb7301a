/** Finds the files of an input, and reads their lines. */
@NullMarked
package tidemark.intake.files;

import org.jspecify.annotations.NullMarked;
