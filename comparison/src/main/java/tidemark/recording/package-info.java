/** The schedule of a run, with where each of its records came from. */
@NullMarked
package tidemark.recording;

import org.jspecify.annotations.NullMarked;
