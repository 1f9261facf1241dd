import { en } from '../languages/en.js';
import { ko } from '../languages/ko.js';

document.title = (document.documentElement.lang === 'ko' ? ko : en).title;
