system: >-
  You answer questions with two tools. Use search to look up one fact at a time, and calculator for any arithmetic.
  Think briefly before each action. Never guess a number. When you know the answer, give it in one sentence and stop.
facts:
  - The height of the Eiffel Tower in Paris is 330 metres.
  - The height of the Burj Khalifa in Dubai is 828 metres.
  - The height of Mount Everest above sea level is 8849 metres.
  - The height of Mount Kilimanjaro above sea level is 5895 metres.
  - The greatest depth of Lake Baikal in Siberia is 1642 metres.
  - The length of a marathon is 42.195 kilometres.
  - The mean distance to the Moon is 384400 kilometres.
  - The speed of light is about 299792 kilometres a second.
  - The first release of Python was in 1991.
  - The first release of Git was in 2005.
