/** Reads a job folder: its {@code job.yaml}, its inputs and the files of its sides. */
@NullMarked
package tidemark.definition;

import org.jspecify.annotations.NullMarked;
