# `make` builds the agent, and `make test` runs its unit test.
CFLAGS ?= -O2 -g -Wall -Wextra
SOURCES := $(wildcard *.c)
HEADERS := $(wildcard *.h agon/include/*.h agon/include/agon/*.h agon/include/agon/*/*.h)
# A missing function fails the build, not the match. Apple's linker does that unasked.
NO_UNDEFINED := $(if $(filter Darwin,$(shell uname)),,-Wl,--no-undefined)
COMPILE = $(CC) -std=gnu11 -ffp-contract=off -fsigned-char -Iagon/include $(CPPFLAGS) $(CFLAGS) $(SOURCES) $(LDFLAGS) -lm

my-agent.so: $(SOURCES) $(HEADERS) Makefile
	$(COMPILE) -shared -fPIC -fvisibility=hidden $(NO_UNDEFINED) -o $@

my-agent.test: $(SOURCES) $(HEADERS) Makefile
	$(COMPILE) -DAGON_TEST -ldl -o $@

test: my-agent.test
	./$<

clean:
	rm -f my-agent.so my-agent.test

.PHONY: test clean
