struct [[gnu::packed]] Timer {
  volatile unsigned Reload;
};

void start(Timer &T, unsigned Ticks) { T.Reload = Ticks; }
