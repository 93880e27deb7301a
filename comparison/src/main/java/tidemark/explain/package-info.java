/** What the model says about each line, and how that accounts for what the engines did. */
@NullMarked
package tidemark.explain;

import org.jspecify.annotations.NullMarked;
