/* The buffer of a wide file stream. It converts to and from a file of bytes with its locale's codecvt.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIDE_BUFFER_H
#define REJOIN_WIDE_BUFFER_H

#include <cstdio>
#include <ios>
#include <locale>
#include <streambuf>
#include <string>

template <class Char, class Traits, class File> class rejoin_wide_buffer : public std::basic_streambuf<Char, Traits> {
  typedef std::ios_base ios;
  typedef typename Traits::state_type State;
  typedef std::codecvt<Char, char, State> Encoding;

public:
  typedef typename Traits::int_type int_type;
  typedef typename Traits::pos_type pos_type;
  typedef typename Traits::off_type off_type;

  rejoin_wide_buffer() : writable(false), text(BUFSIZ, Char()), decoded(0), state(), state_at_bytes() {}
  ~rejoin_wide_buffer() { stop(); }

  bool is_open() const { return file.is_open(); }

protected:
  bool open_file(const char *path, ios::openmode mode) {
    if (!file.open(path, mode)) return false;
    writable = (mode & (ios::out | ios::app)) != 0;
    return true;
  }

  bool close_file() {
    bool written = stop();
    return file.close() && written;
  }

  int_type underflow() {
    if (this->pbase() && !stop()) return Traits::eof();
    Char *first = &text[0], *last = first;
    do {
      bytes.erase(0, decoded);
      size_t held = bytes.size();
      bytes.resize(BUFSIZ);
      bytes.resize(held + size_t(file.sgetn(&bytes[0] + held, BUFSIZ - held)));
      const char *next = bytes.data();
      state_at_bytes = state;
      if (!bytes.empty()) encoding().in(state, next, next + bytes.size(), next, first, first + BUFSIZ, last);
      decoded = next - bytes.data();
    } while (last == first && decoded > 0);
    this->setg(first, first, last);
    if (last != first) return Traits::to_int_type(*first);
#if defined __cpp_exceptions || defined __EXCEPTIONS || defined _CPPUNWIND
    /* The stream turns this into badbit, which tells it from the end of the file. */
    if (!bytes.empty()) throw ios::failure("the file is not in the encoding of the stream's locale");
#endif
    return Traits::eof();
  }

  int_type pbackfail(int_type character) {
    if (this->gptr() != this->eback()) this->gbump(-1);
    else if (failed(seekoff(-1, ios::cur, ios::in)) || underflow() == Traits::eof()) return Traits::eof();
    if (character != Traits::eof()) *this->gptr() = Traits::to_char_type(character);
    return Traits::not_eof(character);
  }

  int_type overflow(int_type character) {
    if (!is_open() || !writable || (this->eback() && failed(seekpos(position(), ios::out))) || !drain())
      return Traits::eof();
    this->setp(&text[0], &text[0] + BUFSIZ);
    return character == Traits::eof() ? 0 : this->sputc(Traits::to_char_type(character));
  }

  int sync() { return drain() ? file.pubsync() : -1; }

  /* What is buffered belongs to the old locale. */
  void imbue(const std::locale &) {
    if (this->eback()) seekpos(position(), ios::in);
    stop();
  }

  /* Characters can be counted off only where all have one width. */
  pos_type seekoff(off_type offset, ios::seekdir from, ios::openmode which) {
    int width = encoding().encoding();
    if (offset != 0 && width <= 0) return off_type(-1);
    if (from == ios::cur) return offset == 0 ? position() : seekpos(position() + offset * width, which);
    return stop() ? off_type(file.pubseekoff(offset * width, from)) : off_type(-1);
  }

  pos_type seekpos(pos_type place, ios::openmode) {
    if (off_type(place) < 0 || !stop() || failed(file.pubseekpos(off_type(place)))) return off_type(-1);
    state = place.state();
    return place;
  }

private:
  static bool failed(off_type place) { return place < 0; }
  const Encoding &encoding() const { return std::use_facet<Encoding>(this->getloc()); }

  pos_type position() {
    off_type offset = drain() ? off_type(file.pubseekoff(0, ios::cur)) : -1;
    State there = this->eback() ? state_at_bytes : state;
    if (this->eback() && !failed(offset))
      offset += encoding().length(there, bytes.data(), bytes.data() + decoded, this->gptr() - this->eback()) -
                off_type(bytes.size());
    pos_type place(offset);
    place.state(there);
    return place;
  }

  /* Writes the characters that are waiting. */
  bool drain() {
    const Char *next = this->pbase(), *last = this->pptr();
    this->setp(this->pbase(), this->epptr());
    while (next != last) {
      char encoded[BUFSIZ], *end = encoded;
      const Char *first = next;
      encoding().out(state, first, last, next, encoded, encoded + BUFSIZ, end);
      if (!put(encoded, end) || next == first) return false;
    }
    return true;
  }

  /* Ends a run of reading or writing, and returns to the encoding's first state. */
  bool stop() {
    char encoded[64], *end = encoded;
    bool written = drain();
    if (this->pbase()) encoding().unshift(state, encoded, encoded + sizeof encoded, end);
    this->setp(0, 0);
    this->setg(0, 0, 0);
    bytes.clear();
    decoded = 0;
    state = State();
    return put(encoded, end) && written;
  }

  bool put(const char *first, const char *last) { return file.sputn(first, last - first) == last - first; }

  File file;
  bool writable;
  /* The characters that were read, or that wait to be written. */
  std::basic_string<Char, Traits> text;
  /* The last bytes read, of which the first `decoded` became `text`. */
  std::string bytes;
  size_t decoded;
  State state, state_at_bytes;
};

#endif
